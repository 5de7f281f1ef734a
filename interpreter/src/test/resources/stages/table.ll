target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
@POP = internal unnamed_addr constant [16 x i8] c"\00\01\01\02\01\02\02\03\01\02\02\03\02\03\03\04", align 16
define dso_local void @f(i64 noundef %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #0 {
  %4 = icmp sgt i64 %0, 0
  br i1 %4, label %6, label %5
5:                                                ; preds = %6, %3
  ret void
6:                                                ; preds = %3, %6
  %7 = phi i64 [ %37, %6 ], [ 0, %3 ]
  %8 = getelementptr inbounds nuw i16, ptr %1, i64 %7
  %9 = load i16, ptr %8, align 2, !tbaa !9
  %10 = zext i16 %9 to i32
  %11 = and i32 %10, 15
  %12 = zext nneg i32 %11 to i64
  %13 = getelementptr inbounds nuw i8, ptr @POP, i64 %12
  %14 = load i8, ptr %13, align 1, !tbaa !11
  %15 = zext i8 %14 to i16
  %16 = lshr i32 %10, 4
  %17 = and i32 %16, 15
  %18 = zext nneg i32 %17 to i64
  %19 = getelementptr inbounds nuw i8, ptr @POP, i64 %18
  %20 = load i8, ptr %19, align 1, !tbaa !11
  %21 = zext i8 %20 to i16
  %22 = add nuw nsw i16 %21, %15
  %23 = lshr i32 %10, 8
  %24 = and i32 %23, 15
  %25 = zext nneg i32 %24 to i64
  %26 = getelementptr inbounds nuw i8, ptr @POP, i64 %25
  %27 = load i8, ptr %26, align 1, !tbaa !11
  %28 = zext i8 %27 to i16
  %29 = add nuw nsw i16 %22, %28
  %30 = lshr i32 %10, 12
  %31 = zext nneg i32 %30 to i64
  %32 = getelementptr inbounds nuw i8, ptr @POP, i64 %31
  %33 = load i8, ptr %32, align 1, !tbaa !11
  %34 = zext i8 %33 to i16
  %35 = add nuw nsw i16 %29, %34
  %36 = getelementptr inbounds nuw i16, ptr %2, i64 %7
  store i16 %35, ptr %36, align 2, !tbaa !9
  %37 = add nuw nsw i64 %7, 1
  %38 = icmp eq i64 %37, %0
  br i1 %38, label %5, label %6, !llvm.loop !12
}
